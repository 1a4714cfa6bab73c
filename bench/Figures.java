import java.util.List;
import java.util.function.ToDoubleFunction;

/** Summaries of repeated measurements. */
final class Figures {
  private Figures() {}

  static <T> double median(List<T> samples, ToDoubleFunction<T> figure) {
    double[] sorted = samples.stream().mapToDouble(figure).sorted().toArray();
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }
}
