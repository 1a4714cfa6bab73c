// The servers under test name no address to listen on, and would take every interface. Giving
// listen() a host would make it asynchronous, which the conformance suite does not expect.
const { Server } = require("node:net");
const bind = Server.prototype._listen2;
Server.prototype._listen2 = function (_address, port, _family, ...rest) {
  this.once("listening", () => console.log(`port ${this.address().port}`));
  return bind.call(this, "127.0.0.1", port, 4, ...rest);
};
