package dev.headroom.data.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;

/** Packs values into bytes for a shuffle. {@link Unpacker} reads them back in the same order. */
public final class Packer {
  private static final int LARGEST_KEPT = 32 << 10;
  private static final int LONGEST_NUMBER = 10;

  private byte[] bytes = new byte[0];
  private int size;

  /** Takes fewer bytes the closer the value is to zero. */
  public Packer putLong(long value) {
    reserve(LONGEST_NUMBER);
    long rest = (value << 1) ^ (value >> 63);
    while ((rest & ~0x7FL) != 0) {
      bytes[size++] = (byte) (rest | 0x80);
      rest >>>= 7;
    }
    bytes[size++] = (byte) rest;
    return this;
  }

  public Packer putText(String text) {
    return text.isEmpty() ? putLong(0) : putBytes(text.getBytes(UTF_8));
  }

  public Packer putBytes(byte[] more) {
    return putBytes(more, more.length);
  }

  private Packer putBytes(byte[] more, int length) {
    putLong(length);
    reserve(length);
    System.arraycopy(more, 0, bytes, size, length);
    size += length;
    return this;
  }

  int size() {
    return size;
  }

  /** Hands over what has been packed, and starts again. */
  public byte[] drain() {
    byte[] packed = Arrays.copyOf(bytes, size);
    restart();
    return packed;
  }

  /** The same for several at once, which {@link Unpacker#getLane} tells apart. */
  static byte[] drainLanes(List<Packer> lanes) {
    Packer joined = new Packer();
    joined.reserve(lanes.stream().mapToInt(lane -> lane.size + 2 * LONGEST_NUMBER).sum());
    for (int index = 0; index < lanes.size(); index++) {
      Packer lane = lanes.get(index);
      if (lane.size > 0) {
        joined.putLong(index).putBytes(lane.bytes, lane.size);
        lane.restart();
      }
    }
    return joined.drain();
  }

  private void restart() {
    // A small buffer is kept for the next block. Keeping large ones could fill the heap.
    bytes = bytes.length > LARGEST_KEPT ? new byte[0] : bytes;
    size = 0;
  }

  private void reserve(int more) {
    if (size + more > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(2 * bytes.length, size + more + 256));
    }
  }
}
