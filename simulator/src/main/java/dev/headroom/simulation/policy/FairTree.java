package dev.headroom.simulation.policy;

import static java.util.Objects.requireNonNull;

import dev.headroom.simulation.engine.Owner;
import dev.headroom.simulation.site.SiteRules;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Slurm's Fair Tree (its priority/multifactor plugin's fair_tree.c). At each level of the tree of
 * accounts, siblings go by their part of the usage over their part of the shares, least first. The
 * members of accounts that tie are ranked together. Of n users the first has the factor n / n and
 * the last 1 / n; users that tie share the higher rank.
 *
 * <p>Usage halves every half-life. All usage decays alike, so instead each new tick is given a
 * weight that doubles. Only the accounts above a user that is asked about are put in order.
 */
final class FairTree {
  /** Figures that differ by less than this share are equal but for rounding. */
  private static final double TIE = 1e-9;

  /** Weights are scaled back to 1 before they could overflow. */
  private static final double LARGEST_EXPONENT = 200;

  /** An account or a user. */
  private static final class Member {
    final @Nullable Member parent;
    final long shares;

    /** In their latest order. That changes little, so it is mended and never sorted anew. */
    final List<Member> children = new ArrayList<>();

    long rankedAt = Long.MIN_VALUE;
    int users;

    /**
     * Its usage up to some time, the weight of all ticks until then, and what it has held since.
     */
    double usage;

    double weightCounted;
    long held;

    /** Among its siblings: what it is ranked by, and the users of those before it. */
    double key;

    int usersBefore;

    /**
     * As of some time: how many users rank ahead of it, and the accounts that tie with it, itself
     * included.
     */
    int ahead;

    final List<Member> tied = new ArrayList<>(0);
    long placedAt = Long.MIN_VALUE;

    Member(@Nullable Member parent, long shares) {
      this.parent = parent;
      this.shares = shares;
    }
  }

  private final Member root = new Member(null, 1);
  private final List<Member> all = new ArrayList<>(List.of(root));
  private final Map<String, Member> accounts = new HashMap<>();
  private final Map<Owner, Integer> numbers = new HashMap<>();
  private final List<Member> users = new ArrayList<>();

  /** For each tick; 0 if usage never decays. */
  private final double decay;

  /** The present time, the time whose weight is 1, and the weight of all ticks between them. */
  private long time = Long.MIN_VALUE;

  private long origin;
  private double weight;

  /**
   * Takes a half-life of 0, as Slurm does, for usage that never decays. Users that only the shares
   * list are ranked too.
   */
  FairTree(List<Owner> owners, List<SiteRules.Share> shares, long halfLife) {
    Map<Owner, SiteRules.Share> listed = new LinkedHashMap<>();
    shares.forEach(share -> listed.put(new Owner(share.user(), share.account()), share));
    Stream.concat(
            owners.stream(), listed.keySet().stream().filter(owner -> !owner.user().isEmpty()))
        .distinct()
        .forEach(
            owner -> {
              SiteRules.Share own = owner.user().isEmpty() ? null : listed.get(owner);
              numbers.put(owner, users.size());
              users.add(add(account(owner.account(), listed), own == null ? 1 : own.shares()));
            });
    for (Member user : users) {
      for (Member level = user; level != null; level = level.parent) {
        level.users++;
      }
    }
    decay =
        halfLife == 0 || halfLife == Settings.FOREVER ? 0 : StrictMath.log(2) / (double) halfLife;
  }

  int number(Owner owner) {
    return requireNonNull(numbers.get(owner));
  }

  /** From now on a user holds so much more, or less. */
  void changeHolding(int user, long more, long now) {
    advanceTo(now);
    for (Member level = users.get(user); level != null; level = level.parent) {
      settle(level);
      level.held += more;
    }
  }

  /** A user's fair-share factor: above 0, up to 1. */
  double factor(int number, long now) {
    advanceTo(now);
    return (double) (users.size() - place(users.get(number)).ahead) / users.size();
  }

  /** Takes over the usage of a tree of the same owners, with nothing held. */
  void inherit(FairTree earlier, long now) {
    earlier.advanceTo(now);
    time = now;
    origin = earlier.origin;
    weight = earlier.weight;
    for (int index = 0; index < all.size(); index++) {
      all.get(index).usage = earlier.usage(earlier.all.get(index));
    }
  }

  private Member account(String name, Map<Owner, SiteRules.Share> listed) {
    // An account that is its own ancestor ends up under the root.
    Member known = accounts.putIfAbsent(name, root);
    if (known != null) {
      return known;
    }
    SiteRules.Share own =
        listed.getOrDefault(new Owner("", name), new SiteRules.Share(name, "", "", 1));
    Member parent = own.parent().isEmpty() ? root : account(own.parent(), listed);
    Member account = own.shares() == SiteRules.Share.OF_PARENT ? parent : add(parent, own.shares());
    accounts.put(name, account);
    return account;
  }

  private Member add(Member parent, long shares) {
    Member member = new Member(parent, shares);
    parent.children.add(member);
    all.add(member);
    return member;
  }

  private void advanceTo(long now) {
    if (now == time) {
      return;
    }
    origin = time == Long.MIN_VALUE ? now : origin;
    time = now;
    double exponent = decay * (double) (now - origin);
    if (exponent > LARGEST_EXPONENT) {
      double scale = StrictMath.exp(-exponent);
      for (Member member : all) {
        member.usage =
            member.usage * scale + (double) member.held * (1 - (member.weightCounted + 1) * scale);
        member.weightCounted = 0;
      }
      origin = now;
    }
    weight =
        decay == 0 ? (double) (now - origin) : StrictMath.expm1(decay * (double) (now - origin));
  }

  private double usage(Member member) {
    return member.usage + (double) member.held * (weight - member.weightCounted);
  }

  private void settle(Member member) {
    member.usage = usage(member);
    member.weightCounted = weight;
  }

  /** Finds the place of a member now, and first those of the accounts above it. */
  private Member place(Member member) {
    Member parent = member.parent;
    if (member.placedAt == time) {
      return member;
    }
    member.placedAt = time;
    member.tied.clear();
    if (parent == null) {
      member.tied.add(member);
      return member;
    }
    member.ahead = place(parent).ahead;
    rank(parent);
    // No one ranks ahead of a member that has used nothing, here or further down.
    for (Member account : member.key == 0 && usage(member) == 0 ? List.<Member>of() : parent.tied) {
      rank(account);
      List<Member> ranked = account.children;
      int place = firstNotLess(ranked, member.key);
      member.ahead += place < ranked.size() ? ranked.get(place).usersBefore : account.users;
      for (;
          !member.children.isEmpty()
              && place < ranked.size()
              && !isLess(member.key, ranked.get(place).key);
          place++) {
        if (!ranked.get(place).children.isEmpty()) {
          member.tied.add(ranked.get(place));
        }
      }
    }
    return member;
  }

  private void rank(Member account) {
    if (account.rankedAt == time) {
      return;
    }
    account.rankedAt = time;
    List<Member> children = account.children;
    double shares = 0;
    for (Member child : children) {
      shares += (double) Math.max(0, child.shares);
    }
    double sharesForEachUse = shares / usage(account);
    for (int next = 0; next < children.size(); next++) {
      Member child = children.get(next);
      double used = usage(child);
      child.key =
          child.shares == 0
              ? Double.MAX_VALUE
              : used == 0 || child.shares < 0 ? 0 : used * sharesForEachUse / (double) child.shares;
      int place = next;
      for (; place > 0 && children.get(place - 1).key > child.key; place--) {
        children.set(place, children.get(place - 1));
      }
      children.set(place, child);
    }
    int before = 0;
    for (Member child : children) {
      child.usersBefore = before;
      before += child.users;
    }
  }

  private static int firstNotLess(List<Member> ranked, double key) {
    int low = 0;
    for (int high = ranked.size(); low < high; ) {
      int middle = (low + high) >>> 1;
      if (isLess(ranked.get(middle).key, key)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private static boolean isLess(double key, double other) {
    return key < other * (1 - TIE);
  }
}
