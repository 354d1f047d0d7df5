/** Tables in other formats than CSV, and their description for programs and for the manual. */
@NullMarked
package dev.headroom.export.format;

import org.jspecify.annotations.NullMarked;
