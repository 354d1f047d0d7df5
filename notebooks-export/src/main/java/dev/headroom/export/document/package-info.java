/**
 * What Headroom has to say, as headings, sentences, tables and figures. It is worded once, and
 * shown in a terminal or as a web page. Users' text is made safe here, for both.
 */
@NullMarked
package dev.headroom.export.document;

import org.jspecify.annotations.NullMarked;
