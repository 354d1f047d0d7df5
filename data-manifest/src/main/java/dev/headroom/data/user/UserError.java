package dev.headroom.data.user;

import java.util.List;

/**
 * Wrong usage or unusable input. The message names the place, the cause and the way out; the
 * command prints it without a stack trace and exits with status 2.
 */
public final class UserError extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final List<String> items;

  public UserError(String message) {
    this(message, List.of());
  }

  public UserError(String message, Throwable cause) {
    super(message, cause);
    items = List.of();
  }

  /** Several faults under one heading. */
  public UserError(String heading, List<String> items) {
    super(heading);
    this.items = List.copyOf(items);
  }

  /** The lines that go under the message. */
  public List<String> items() {
    return items;
  }

  /** A fault at one line of a file. */
  public static UserError at(String file, long line, String causeAndWayOut) {
    return new UserError(file + ", line " + line + ": " + causeAndWayOut);
  }

  /** A value that breaks a rule. */
  public static UserError invalid(String name, Object value, String rule) {
    return new UserError("Invalid " + name + ": " + value + " (" + rule + ")");
  }
}
