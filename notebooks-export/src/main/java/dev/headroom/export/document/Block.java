package dev.headroom.export.document;

import java.util.List;

/** A part of a document. On a page it fills the template that is named for its class. */
interface Block {
  /** Its lines in a terminal. An empty line asks for a gap, and several in a row make one. */
  List<String> lines();
}
