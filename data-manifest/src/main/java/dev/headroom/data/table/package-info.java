/** Table schemas, each declared once as a record, and the one reader and writer of their files. */
@NullMarked
package dev.headroom.data.table;

import org.jspecify.annotations.NullMarked;
