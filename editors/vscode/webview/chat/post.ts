import type { FromChat } from "../../src/shared/chat";
import { channel } from "../common/host";

export const post = channel<FromChat>();
