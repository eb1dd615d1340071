// The panel that lets phones in, and helps to find out why they cannot connect.

import { attempt, byId, count, liveList, make, onPress, part, setText } from "./page.js";
import { change, makeCode, watchRoom } from "./room.js";

const address = byId("address", HTMLSelectElement);
const testCode = makeCode("the connection test");
part("test-code").append(testCode.node);
let isOpen = false;

const showAddresses = liveList(
  address,
  (/** @type {{ip: string, adapter: string}} */ item) => item.ip,
  ({ ip, adapter }) => ({ node: make("option", { value: ip }, `${ip} (${adapter})`), update() {} }),
);

watchRoom(({ phones }) => {
  isOpen = phones.open;
  const reached = phones.visitors
    ? `${count(phones.visitors, "phone")} reached this computer.`
    : "No phone has reached this computer yet.";
  const state = phones.open
    ? phones.problem || `Phones on the same Wi-Fi can join. ${reached}`
    : "Only this computer can reach the class. Let phones join, and then show the projector page.";
  setText(part("phones-state"), state);
  setText(part("phones-switch"), phones.open ? "Shut phones out" : "Let phones join");
  part("phones-switch").classList.toggle("primary", !phones.open);
  part("phones").classList.toggle("open", Boolean(phones.origin));
  part("phones-help").hidden = !phones.origin;
  if (!phones.origin) return;
  testCode.update(`${phones.origin}/`);
  setText(part("test-link"), phones.origin.replace("http://", ""));
  setText(part("test-result"), reached);
  showAddresses(phones.addresses);
  if (document.activeElement !== address) address.value = phones.address;
});

onPress(part("phones-switch"), () => change("phones", { open: !isOpen }));
address.onchange = () => attempt(() => change("phones", { open: true, address: address.value }));
