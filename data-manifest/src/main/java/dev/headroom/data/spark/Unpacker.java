package dev.headroom.data.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** Reads what a {@link Packer} wrote. */
public final class Unpacker {
  private final int lane;
  private final byte[] bytes;
  private final int end;
  private int position;

  public Unpacker(byte[] bytes) {
    this(0, bytes, 0, bytes.length);
  }

  private Unpacker(int lane, byte[] bytes, int start, int end) {
    position = start;
    this.end = end;
    this.lane = lane;
    this.bytes = bytes;
  }

  /** The lane of its partition that it was sent to. */
  public int lane() {
    return lane;
  }

  public boolean hasMore() {
    return position < end;
  }

  public long getLong() {
    long folded = 0;
    int shift = 0;
    byte next;
    do {
      next = bytes[position++];
      folded |= (next & 0x7FL) << shift;
      shift += 7;
    } while (next < 0);
    return (folded >>> 1) ^ -(folded & 1);
  }

  public int getInt() {
    return (int) getLong();
  }

  public String getText() {
    int length = getInt();
    position += length;
    return length == 0 ? "" : new String(bytes, position - length, length, UTF_8);
  }

  Unpacker getLane() {
    int number = getInt();
    int length = getInt();
    position += length;
    return new Unpacker(number, bytes, position - length, position);
  }

  public byte[] getBytes() {
    int length = getInt();
    position += length;
    return Arrays.copyOfRange(bytes, position - length, position);
  }
}
