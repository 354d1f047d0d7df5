package dev.headroom.export.wording;

import dev.headroom.data.user.Words;

/** How a suggested command names the output folder. */
public final class FolderOption {

  public static final String USUAL = "headroom-out";

  private FolderOption() {}

  /** To go at the end of a command. It is empty for the folder that commands take anyway. */
  public static String of(String folder) {
    return folder.equals(USUAL) ? "" : " --out " + Words.shellWord(folder);
  }
}
