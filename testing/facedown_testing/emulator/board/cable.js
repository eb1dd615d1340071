// The USB cable: the chip's serial port, offered on a loopback socket for `socket://` URLs.
const net = require("node:net");
const { USBCDC } = require("rp2040js");

class Cable {
  constructor(onPlugged) {
    this.socket = null;
    this.toDevice = Buffer.alloc(0);
    this.bytesFromHost = 0;
    this.cutAt = Infinity;
    this.printed = [];
    this.server = net.createServer({ noDelay: true }, (socket) => {
      this.cut();
      this.socket = socket;
      socket.on("data", (data) => this.receive(data));
      socket.on("error", () => {});
      socket.on("close", () => {
        if (this.socket === socket) this.socket = null;
      });
      onPlugged();
    });
  }

  listen() {
    return new Promise((resolve) =>
      this.server.listen(0, "127.0.0.1", () => resolve(this.server.address().port)),
    );
  }

  // A chip that has just started is a new USB device, and what was sent to the last one is lost.
  attach(usb) {
    this.cut();
    this.toDevice = Buffer.alloc(0);
    this.usb = usb;
    this.read = null;
    const serial = new USBCDC(usb);
    serial.onSerialData = (data) => {
      if (this.socket) this.socket.write(Buffer.from(data));
      else this.printed.push(...data);
    };
    // rp2040js answers a read at once even with nothing to give, which keeps the chip awake.
    usb.onEndpointRead = (endpoint, size) => {
      if (endpoint !== serial.outEndpoint) return;
      this.read = { endpoint, size };
      this.deliver();
    };
  }

  receive(data) {
    const passed = data.subarray(0, this.cutAt - this.bytesFromHost);
    this.bytesFromHost += passed.length;
    this.toDevice = Buffer.concat([this.toDevice, passed]);
    this.deliver();
    if (this.bytesFromHost >= this.cutAt) {
      this.cutAt = Infinity;
      this.cut();
    }
  }

  deliver() {
    if (!this.read || !this.toDevice.length) return;
    const { endpoint, size } = this.read;
    this.read = null;
    this.usb.endpointReadDone(endpoint, this.toDevice.subarray(0, size));
    this.toDevice = this.toDevice.subarray(size);
  }

  cut() {
    this.socket?.removeAllListeners("data").resume().end();
    this.socket = null;
  }
}

module.exports = { Cable };
