package dev.headroom.data.table;

import static java.util.Objects.requireNonNull;

import dev.headroom.data.user.Words;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One column of a table, derived from a component of its row record. */
public final class Column {
  /** The kinds of value that a table holds. An enum is stored as the text of its label. */
  public enum Type {
    STRING,
    INTEGER,
    NUMBER,
    BOOLEAN
  }

  private final String name;
  private final Type type;
  private final boolean optional;
  private final @Nullable Doc doc;
  private final MethodHandle accessor;
  private final Map<String, Enum<?>> constants = new LinkedHashMap<>();
  private final String[] labels;

  Column(RecordComponent component) {
    name = component.getName().replaceAll("([A-Z])", "_$1").toLowerCase(Locale.ROOT);
    type = typeOf(component.getType());
    optional = component.getAnnotatedType().isAnnotationPresent(Nullable.class);
    doc = component.getAnnotation(Doc.class);
    if (component.getType().isEnum()) {
      for (Object constant : component.getType().getEnumConstants()) {
        constants.put(Words.label((Enum<?>) constant), (Enum<?>) constant);
      }
    }
    labels = constants.keySet().toArray(String[]::new);
    try {
      Method method = component.getAccessor();
      method.setAccessible(true);
      accessor =
          MethodHandles.lookup()
              .unreflect(method)
              .asType(MethodType.methodType(Object.class, Record.class));
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  public String name() {
    return name;
  }

  public Type type() {
    return type;
  }

  /** Whether a cell may be empty. */
  public boolean optional() {
    return optional;
  }

  public String description() {
    return doc == null ? "" : doc.value();
  }

  public String unit() {
    return doc == null ? "" : doc.unit();
  }

  /** The values that a cell may take; empty where any value may stand. */
  public List<String> labels() {
    return List.of(labels);
  }

  /** The row's cell: a String, Long, Double or Boolean, or null where it is empty. */
  @SuppressWarnings("EnumOrdinal") // The labels were listed in the order of the constants.
  public @Nullable Object cell(Record row) {
    Object value;
    try {
      value = (Object) accessor.invokeExact(row);
    } catch (Throwable e) {
      throw new IllegalStateException(e);
    }
    if (value instanceof Double number && !Double.isFinite(number)) {
      throw new IllegalStateException("Column " + name + " is " + number + " in " + row);
    }
    return value instanceof Enum<?> constant ? labels[constant.ordinal()] : value;
  }

  /** The record component's value for stored text. */
  Object component(String text) {
    return constants.isEmpty() ? text : requireNonNull(constants.get(text), text);
  }

  private static Type typeOf(Class<?> type) {
    if (type == String.class || type.isEnum()) {
      return Type.STRING;
    }
    if (type == long.class || type == Long.class) {
      return Type.INTEGER;
    }
    if (type == double.class || type == Double.class) {
      return Type.NUMBER;
    }
    if (type == boolean.class || type == Boolean.class) {
      return Type.BOOLEAN;
    }
    throw new IllegalArgumentException("Invalid column type: " + type);
  }
}
