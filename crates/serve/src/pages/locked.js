// A bookmark has the key of an earlier server. If this browser has been given a newer one, it goes on with that.

const [address, key] = [new URL(location.href), localStorage.getItem("oddsmith-key")];
if (key && key !== address.searchParams.get("key")) {
  address.searchParams.set("key", key);
  location.replace(address);
}
