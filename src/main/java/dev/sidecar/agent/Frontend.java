package dev.sidecar.agent;

import dev.sidecar.base.Dialog;
import dev.sidecar.model.ModelLender;
import dev.sidecar.workspace.Buffers;
import java.util.List;
import java.util.OptionalInt;

/** The person's side of a turn. Events may arrive from several threads. */
public interface Frontend extends Dialog, ModelLender {
  void show(Event event);

  /** Asks whether a call may run. With nobody to ask, the answer is no. */
  Approval approve(ApprovalRequest request) throws InterruptedException;

  /** Asks about a plan that has been shown. The first {@code accepting} options carry it out. */
  default OptionalInt reviewPlan(String plan, String question, List<String> options, int accepting)
      throws InterruptedException {
    return choose(question, options);
  }

  /**
   * Called when a shadow's changes are ready for review. A front end that shows its own review
   * returns true, at once or when it is over; otherwise the person is asked through dialogs.
   */
  default boolean takeOverReview(String shadowId) throws InterruptedException {
    return false;
  }

  /** The files as the person sees them, where that is not always the disk. */
  default Buffers buffers() {
    return Buffers.NONE;
  }
}
