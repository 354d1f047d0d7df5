package dev.headroom.data.table;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Describes a column. The text goes into the docs and into {@code datapackage.json}. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Doc {
  /** What the column holds. */
  String value();

  /** Its unit, if it has one. */
  String unit() default "";
}
