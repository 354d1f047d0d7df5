package dev.headroom.data.table;

import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.nio.ByteBuffer;

/** A sum of products of longs that neither rounds nor overflows: 128 bits wide. */
public final class ExactSum implements Serializable {
  private static final long serialVersionUID = 1L;

  private long high;
  private long low;

  public void add(long value) {
    add(value >> 63, value);
  }

  public void add(ExactSum other) {
    add(other.high, other.low);
  }

  private void add(long moreHigh, long moreLow) {
    low += moreLow;
    high += moreHigh + (Long.compareUnsigned(low, moreLow) < 0 ? 1 : 0);
  }

  public void addProduct(long left, long right) {
    add(Math.multiplyHigh(left, right), left * right);
  }

  public boolean isZero() {
    return high == 0 && low == 0;
  }

  /** The sum over a divisor, rounded once. */
  public double over(long divisor) {
    return divide(value(), BigInteger.valueOf(divisor));
  }

  /** The sum over another, rounded once. */
  public double over(ExactSum divisor) {
    return divide(value(), divisor.value());
  }

  /** The sum over the product of two divisors, rounded once. */
  public double over(long divisor, long factor) {
    return divide(value(), BigInteger.valueOf(divisor).multiply(BigInteger.valueOf(factor)));
  }

  private BigInteger value() {
    return new BigInteger(ByteBuffer.allocate(2 * Long.BYTES).putLong(high).putLong(low).array());
  }

  private static double divide(BigInteger dividend, BigInteger divisor) {
    return new BigDecimal(dividend)
        .divide(new BigDecimal(divisor), MathContext.DECIMAL128)
        .doubleValue();
  }
}
