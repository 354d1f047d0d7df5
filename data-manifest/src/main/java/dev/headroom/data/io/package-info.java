/** Files on any file system that Hadoop knows, and their digests. */
@NullMarked
package dev.headroom.data.io;

import org.jspecify.annotations.NullMarked;
