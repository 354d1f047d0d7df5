package dev.headroom.data.user;

/** Where long work reports to. Implementations are safe to call from several threads. */
public interface Progress {
  /** Reports nothing. */
  Progress SILENT =
      new Progress() {
        @Override
        public void step(String message) {}

        @Override
        public void advance(String work, double shareDone) {}

        @Override
        public void warn(String message) {}
      };

  /** Announces a step. */
  void step(String message);

  /** Says how far a piece of work has come, from 0 to 1. May be called very often. */
  void advance(String work, double shareDone);

  /** Says something that the user should know, and that does not stop the work. */
  void warn(String message);
}
