package dev.headroom.simulation.quota;

import java.util.Arrays;
import java.util.List;

/**
 * What is held under each limit. A limit may stand alone, or be a quota in a tree, as a
 * ClusterQueue's lies within its cohort's. A quota puts what it may lend into its parent's total,
 * and draws on that total once it has used what it keeps. The arithmetic is that of Kueue's
 * scheduler cache.
 */
public final class Ledger {

  /** In place of the parent of a limit that has none. */
  public static final int NONE = -1;

  /** In place of a limit on borrowing or lending. It is still safe to add to an amount. */
  public static final long UNLIMITED = Long.MAX_VALUE / 4;

  /**
   * What may be held at one time without borrowing.
   *
   * @param parent the index of the limit above it, which comes before it; or {@link #NONE}
   */
  public record Limit(long most, int parent, long mayBorrow, long mayLend) {
    public static Limit alone(long most) {
      return new Limit(most, NONE, 0, 0);
    }
  }

  /** A limit with what follows from those under it. */
  private static final class Node {
    final Limit limit;
    long total;
    long kept;
    int height;

    Node(Limit limit) {
      this.limit = limit;
    }
  }

  private Node[] nodes;
  private long[] held;
  private int size;

  /** Starts with nothing held. */
  public Ledger(List<Limit> limits) {
    this(new Node[limits.size()], new long[limits.size()], 0);
    limits.forEach(this::add);
  }

  private Ledger(Node[] nodes, long[] held, int size) {
    this.nodes = nodes;
    this.held = held;
    this.size = size;
  }

  /**
   * Adds a limit under which nothing is held, and gives its index. A tree must be whole before it
   * is charged, and a copy must not be given any.
   */
  public int add(Limit limit) {
    if (limit.parent() >= size) {
      throw new IllegalArgumentException(
          "Invalid parent of a limit: " + limit.parent() + " (one that comes before it)");
    }
    if (size == nodes.length) {
      nodes = Arrays.copyOf(nodes, 2 * size + 1);
      held = Arrays.copyOf(held, nodes.length);
    }
    nodes[size] = new Node(limit);
    long more = limit.most();
    for (int index = size, height = 0; index != NONE; index = parent(index), height++) {
      Node node = nodes[index];
      long lentBefore = node.total - node.kept;
      node.total += more;
      node.kept = Math.max(0, node.total - node.limit.mayLend());
      node.height = Math.max(node.height, height);
      more = node.total - node.kept - lentBefore;
    }
    return size++;
  }

  /** The same amounts, to be changed apart from these. */
  public Ledger copy() {
    return new Ledger(nodes, held.clone(), size);
  }

  public int size() {
    return size;
  }

  public Limit limit(int index) {
    return nodes[index].limit;
  }

  public int parent(int index) {
    return nodes[index].limit.parent();
  }

  /** The limit at the top of its tree. */
  public int root(int index) {
    return parent(index) == NONE ? index : root(parent(index));
  }

  /** The steps down to the farthest limit under it. */
  public int height(int index) {
    return nodes[index].height;
  }

  /** Its own amount, and what those under it may lend. */
  public long total(int index) {
    return nodes[index].total;
  }

  /** What counts against that total. */
  public long held(int index) {
    return held[index];
  }

  /** What is unused of the part that it never lends. */
  public long unusedOwn(int index) {
    return Math.max(0, nodes[index].kept - held[index]);
  }

  /**
   * How much more can be held under it, if need be by borrowing. It is negative if the limit is
   * passed.
   */
  public long room(int index) {
    Node node = nodes[index];
    long own = node.total - held[index];
    return node.limit.parent() == NONE
        ? own
        : Math.min(own + node.limit.mayBorrow(), unusedOwn(index) + room(node.limit.parent()));
  }

  /** Its room if nothing were held anywhere. */
  public long reach(int index) {
    Node node = nodes[index];
    return node.limit.parent() == NONE
        ? node.total
        : Math.min(node.total + node.limit.mayBorrow(), node.kept + reach(node.limit.parent()));
  }

  /**
   * The lowest limit, from one upwards, whose total has room for so much more under that one; or
   * {@link #NONE}.
   */
  public int lowestWithRoom(int index, long amount) {
    long rest = amount;
    int level = index;
    while (level != NONE && held[level] + rest > nodes[level].total) {
      rest = Math.max(0, rest - unusedOwn(level));
      level = parent(level);
    }
    return level;
  }

  /** A negative amount gives room back. */
  public void charge(int chargedTo, long amount) {
    long change = amount;
    for (int index = chargedTo; index != NONE && change != 0; index = parent(index)) {
      long drawnBefore = Math.max(0, held[index] - nodes[index].kept);
      held[index] += change;
      change = Math.max(0, held[index] - nodes[index].kept) - drawnBefore;
    }
  }
}
