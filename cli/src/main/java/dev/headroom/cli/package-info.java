/** The command line: parses options, starts Spark, and wires the stages together. */
@NullMarked
package dev.headroom.cli;

import org.jspecify.annotations.NullMarked;
