package dev.headroom.analysis.causes;

import static java.util.Objects.requireNonNull;

import dev.headroom.analysis.queue.QueuedJob;
import dev.headroom.analysis.queue.Request;
import dev.headroom.analysis.queue.SiteNodes;
import dev.headroom.ingest.rules.Preemption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;

/**
 * The nodes of a Slurm site: each job has its own among them, and may count some others' jobs as
 * free room.
 */
final class NodeRoom implements Room {
  /** All that decides which nodes a job has, and whom it can preempt. */
  private record Queue(int pool, String partition, String qos, String gpuType) {}

  private record Edge(long time, SiteNodes.Outage outage, int sign) {}

  /** A job that has runs: where those are, and the views in which they take room. */
  private static final class Holder {
    final List<SiteNodes.Places> places;
    final String victimClass;
    final List<NodeView> views = new ArrayList<>(2);
    int running = -1;

    Holder(List<SiteNodes.Places> places, String victimClass) {
      this.places = places;
      this.victimClass = victimClass;
    }
  }

  private final SiteNodes site;
  private final Preemption preemption;
  private final NodeUse use;
  private final Map<Queue, NodeView> viewOfQueue = new HashMap<>();
  private final Map<NodeView.Key, NodeView> views = new LinkedHashMap<>();
  private final Map<List<String>, String> victimClasses = new HashMap<>();

  /** In arrival order. */
  private final Map<Visit, Holder> holders = new LinkedHashMap<>();

  private final PriorityQueue<Edge> edges =
      new PriorityQueue<>(Comparator.comparingLong(Edge::time));

  /** Those that have not ended, in the order of their starts. */
  private final List<SiteNodes.Outage> reservations = new ArrayList<>();

  NodeRoom(SiteNodes site, Preemption preemption) {
    this.site = site;
    this.preemption = preemption;
    use = new NodeUse(site);
    for (SiteNodes.Outage outage : site.outages()) {
      edges.add(new Edge(outage.from(), outage, 1));
      edges.add(new Edge(outage.to(), outage, -1));
    }
    site.outages().stream().filter(SiteNodes.Outage::isReservation).forEach(reservations::add);
  }

  @Override
  public void arrive(Visit visit) {
    QueuedJob job = visit.job;
    if (job.runs().isEmpty()) {
      return;
    }
    List<SiteNodes.Places> places = new ArrayList<>(job.runs().size());
    job.runs().forEach(run -> places.add(site.places(job.request(), run)));
    Holder holder = new Holder(places, victimClass(job.request()));
    holders.put(visit, holder);
    views.values().forEach(view -> join(view, visit, holder));
  }

  @Override
  public void change(Visit visit, int run, int sign) {
    Holder holder = requireNonNull(holders.get(visit));
    SiteNodes.Places places = holder.places.get(run);
    holder.running = sign > 0 ? run : -1;
    use.change(visit.job.pool(), places, !holder.victimClass.equals(Preemption.SAFE), sign);
    holder.views.forEach(view -> view.change(visit, places, sign));
  }

  @Override
  public void leave(Visit visit) {
    Holder holder = holders.remove(visit);
    if (holder != null) {
      holder.views.forEach(view -> view.space.holdings.leave(visit.number));
    }
  }

  @Override
  public Need need(Visit visit) {
    QueuedJob job = visit.job;
    Request request = job.request();
    NodeView view =
        viewOfQueue.computeIfAbsent(
            new Queue(job.pool(), request.partition(), request.qos(), request.askedGpuType()),
            any -> view(job));
    Holder holder = holders.get(visit);
    int[] firstNodes = holder == null ? new int[0] : holder.places.get(0).nodes();
    long nodes = request.nodes() > 0 ? request.nodes() : Math.max(1, firstNodes.length);
    return view.shape(Shape.Key.of(job, nodes, closures(job, view, firstNodes)));
  }

  @Override
  public long advanceTo(long now) {
    while (!edges.isEmpty() && edges.element().time <= now) {
      Edge edge = edges.remove();
      for (int node : edge.outage.nodes().stream().toArray()) {
        use.changeOut(node, edge.sign);
        if (!edge.outage.isReservation()) {
          views.values().forEach(view -> view.count(node, -1, true));
          use.changeDown(node, edge.sign);
          views.values().forEach(view -> view.count(node, 1, true));
        }
      }
      if (edge.sign < 0 && edge.outage.isReservation()) {
        reservations.removeIf(reservation -> reservation.to() <= now);
      }
    }
    return edges.isEmpty() ? Long.MAX_VALUE : edges.element().time;
  }

  @Override
  public long claimUse(int pool, GpuHours hours) {
    return use.claim(pool, hours);
  }

  @Override
  public boolean missesPlaces(int pool) {
    return site.areListed() && !use.knowsPlaces(pool);
  }

  /**
   * The reservations that keep a job off some of its nodes while it waits. One that it ran in is
   * its own.
   */
  private List<Shape.Closure> closures(QueuedJob job, NodeView view, int[] firstNodes) {
    List<Shape.Closure> closures = new ArrayList<>(0);
    for (SiteNodes.Outage reservation : reservations) {
      long reaches = reservation.from() - Math.max(0, job.request().timeLimit() - 1);
      if (reaches >= job.waitEnd()) {
        break;
      }
      long since = Math.max(reaches, reservation.announced());
      boolean isOwn =
          job.waitEnd() >= reservation.from()
              && job.waitEnd() < reservation.to()
              && Arrays.stream(firstNodes).anyMatch(reservation.nodes()::get);
      if (!isOwn
          && since < job.waitEnd()
          && reservation.to() > job.arrival()
          && reservation.nodes().intersects(view.key.nodes())) {
        closures.add(
            new Shape.Closure(reservation, since <= job.arrival() ? Long.MIN_VALUE : since));
      }
    }
    return closures;
  }

  private NodeView view(QueuedJob job) {
    Request request = job.request();
    NodeView.Key key =
        new NodeView.Key(
            job.pool(),
            site.eligible(job.pool(), request),
            preemption.victimsOf(request.partition(), request.qos()),
            victimClass(request));
    NodeView known = views.get(key);
    if (known != null) {
      return known;
    }
    NodeView view = new NodeView(key, site, use);
    for (NodeView other : views.values()) {
      view.meet(other);
      other.meet(view);
    }
    views.put(key, view);
    holders.forEach((visit, holder) -> join(view, visit, holder));
    return view;
  }

  private static void join(NodeView view, Visit visit, Holder holder) {
    if (view.isTakenBy(visit.job.pool(), holder.victimClass, holder.places)) {
      holder.views.add(view);
      view.space.holdings.join(visit.number);
      if (holder.running >= 0) {
        view.change(visit, holder.places.get(holder.running), 1);
      }
    }
  }

  private String victimClass(Request request) {
    return victimClasses.computeIfAbsent(
        List.of(request.partition(), request.qos()),
        key -> preemption.classOf(key.get(0), key.get(1)));
  }
}
