/** What has changed from one output folder to another, and whether that is for the worse. */
@NullMarked
package dev.headroom.bridge.compare;

import org.jspecify.annotations.NullMarked;
