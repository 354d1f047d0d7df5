package dev.headroom.simulation.kueue;

import static java.util.Objects.requireNonNull;

import dev.headroom.simulation.engine.Engine;
import dev.headroom.simulation.engine.Policy;
import dev.headroom.simulation.quota.Ledger;
import dev.headroom.simulation.site.Cohorts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Kueue's scheduling cycle. A cycle takes one job from each queue, and serves first those that
 * borrow least. Cycles follow each other at one instant until one admits nothing. A victim is gone
 * at once, and queues again with all of its work to do.
 */
public final class KueuePolicy implements Policy {

  /** The queues under one root cohort. */
  private static final class Tree {
    final List<PendingQueue> queues = new ArrayList<>();
    boolean isStirred;
  }

  private final Engine engine;
  private final Admitted admitted;
  private final List<PendingQueue> queues = new ArrayList<>();
  private final Map<Integer, Tree> trees = new TreeMap<>();
  private final List<Tree> stirred = new ArrayList<>();

  /** Those of the engine that this one is a fork of. */
  private @Nullable Admitted inherited;

  /**
   * Takes whether all queues are to be strict, or null to leave each as it is. The engine's jobs
   * must have claims.
   */
  public KueuePolicy(Engine engine, @Nullable Boolean allStrict) {
    this.engine = engine;
    Cohorts cohorts = engine.source().rules().cohorts();
    admitted = new Admitted(cohorts.quotas());
    for (Cohorts.Queue rules : cohorts.queues()) {
      PendingQueue queue =
          new PendingQueue(engine, rules, Objects.requireNonNullElse(allStrict, rules.isStrict()));
      queues.add(queue);
      trees.computeIfAbsent(rules.tree(), any -> new Tree()).queues.add(queue);
    }
  }

  @Override
  public boolean startsAllThatFit() {
    return false;
  }

  @Override
  public void inherit(Policy earlier) {
    inherited = earlier instanceof KueuePolicy kueue ? kueue.admitted : null;
  }

  @Override
  public void admit(int job) {
    Workload workload = new Workload(engine, job);
    if (engine.jobs().isRunning(job)) {
      Workload before = requireNonNull(inherited).withTag(workload.tag);
      admitted.add(workload, before.quota, before.admitted);
    } else {
      queueOf(workload).add(workload);
      queueOf(workload).isStirred = true;
      stir(treeOf(workload));
    }
  }

  @Override
  public void release(int job) {
    giveBack(admitted.withTag(engine.jobs().tag(job)));
  }

  @Override
  public long precedence(int job) {
    return -new Workload(engine, job).priority;
  }

  @Override
  public void decide() {
    if (engine.holdings().isPresent()) {
      trees.values().forEach(this::stirAll);
    }
    for (Tree tree : stirred) {
      while (cycle(tree)) {
        // The next cycle has the next job of each queue.
      }
      tree.isStirred = false;
    }
    stirred.clear();
  }

  /** Says whether it admitted any job. */
  private boolean cycle(Tree tree) {
    List<Assignment> heads = new ArrayList<>();
    for (PendingQueue queue : tree.queues) {
      // A strict queue offers its first job in every cycle, where the others set aside what has
      // failed.
      Assignment head =
          (queue.isStirred || queue.isStrict) && !queue.isEmpty() ? queue.head(admitted) : null;
      queue.isStirred = head != null;
      if (head != null) {
        heads.add(head);
      }
    }
    heads.sort(Assignment.ORDER);
    List<Runnable> reservations = new ArrayList<>();
    boolean hasAdmitted = false;
    for (Assignment head : heads) {
      if (head.mode() == Assignment.Mode.BLOCKED) {
        reserve(head, reservations);
      } else if (!hasAdmitted || head.victims().isEmpty()) {
        // Victims that were chosen before another job was admitted are chosen anew in the next
        // cycle.
        hasAdmitted |= start(head);
      }
    }
    reservations.forEach(Runnable::run);
    return hasAdmitted;
  }

  /**
   * A job that could not take its quota back keeps those behind it in the cycle from borrowing
   * that. Adds what undoes it to a list.
   */
  private void reserve(Assignment head, List<Runnable> undo) {
    if (queueOf(head.workload()).rules.reclaims() != Cohorts.Victims.ANY) {
      Ledger ledger = admitted.ledger;
      int quota = head.quota();
      long most =
          ledger.total(quota) + (head.borrowing() > 0 ? ledger.limit(quota).mayBorrow() : 0);
      long amount = Math.max(0, Math.min(head.workload().amount, most - ledger.held(quota)));
      ledger.charge(quota, amount);
      undo.add(() -> ledger.charge(quota, -amount));
    }
  }

  /** False if it no longer fits. */
  private boolean start(Assignment head) {
    Workload workload = head.workload();
    Ledger ledger = admitted.ledger;
    head.victims().forEach(victim -> ledger.charge(victim.quota, -victim.amount));
    boolean fits =
        workload.amount <= ledger.room(head.quota())
            && !engine.isAtLimit(engine.jobs().sizeClass(workload.job));
    head.victims().forEach(victim -> ledger.charge(victim.quota, victim.amount));
    if (fits) {
      for (Workload victim : head.victims()) {
        giveBack(victim);
        engine.requeue(victim.job, 0);
      }
      queueOf(workload).remove(workload);
      admitted.add(workload, head.quota(), engine.now());
      engine.start(workload.job);
    }
    return fits;
  }

  /** The place in {@link Cohorts#quotas} of the quota that a running job holds. */
  public int quotaOf(int job) {
    return admitted.withTag(engine.jobs().tag(job)).quota;
  }

  private void giveBack(Workload workload) {
    admitted.remove(workload);
    stirAll(treeOf(workload));
  }

  private void stirAll(Tree tree) {
    tree.queues.forEach(queue -> queue.isStirred = true);
    stir(tree);
  }

  private void stir(Tree tree) {
    if (!tree.isStirred) {
      tree.isStirred = true;
      stirred.add(tree);
    }
  }

  private PendingQueue queueOf(Workload workload) {
    return queues.get(workload.claim.queue());
  }

  private Tree treeOf(Workload workload) {
    return requireNonNull(trees.get(queueOf(workload).rules.tree()));
  }
}
