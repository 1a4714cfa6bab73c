package dev.sidecar.syntax;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.treesitter.TSNode;
import org.treesitter.TSParser;

/**
 * Copies the nodes that a query captures in one text. The binding looks up a node's fields by name
 * on every native call, which can cost as much as half the parse, so each node gets only one.
 */
final class Captures {
  // These mirror tree-sitter's public TSNode struct, whose first word is the start.
  private static final VarHandle START_BYTE = field("context0", int.class);
  private static final VarHandle ID = field("idPtr", long.class);

  /** Reaches the native method itself: {@code getEndByte} first makes a call to test for null. */
  private static final class Natives extends TSParser {
    static int endByte(TSNode node) {
      return ts_node_end_byte(node);
    }
  }

  private final byte[] source;
  private final int[] lineStarts;
  private final Map<Long, Node> copied = new HashMap<>();

  Captures(byte[] source) {
    this.source = source;
    IntStream.Builder starts = IntStream.builder().add(0);
    for (int i = 0; i < source.length; i++) {
      if (source[i] == '\n') {
        starts.add(i + 1);
      }
    }
    lineStarts = starts.build().toArray();
  }

  Node copy(TSNode node) {
    return copied.computeIfAbsent(
        (long) ID.get(node),
        _ -> {
          int start = (int) START_BYTE.get(node);
          int end = Natives.endByte(node);
          return new Node(source, start, end, lineOf(start), lineOf(Math.max(start, end - 1)));
        });
  }

  private int lineOf(int offset) {
    int found = Arrays.binarySearch(lineStarts, offset);
    return found >= 0 ? found + 1 : -found - 1;
  }

  private static VarHandle field(String name, Class<?> type) {
    try {
      return MethodHandles.privateLookupIn(TSNode.class, MethodHandles.lookup())
          .findVarHandle(TSNode.class, name, type);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("The tree-sitter binding has changed its nodes", e);
    }
  }
}
