package dev.sidecar.agent;

import dev.sidecar.base.Dialog;

/** The person's side of a turn. Events may arrive from several threads. */
public interface Frontend extends Dialog {
  void show(Event event);

  /** Asks whether a call may run. With nobody to ask, the answer is no. */
  Approval approve(ApprovalRequest request) throws InterruptedException;
}
