package dev.headroom.data.table;

import dev.headroom.data.io.Location;
import java.io.Serializable;

/** One Parquet file of a table, and the rows in it. */
public record Part(Location file, long rows) implements Serializable {}
