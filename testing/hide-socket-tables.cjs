// Loaded into the product by NODE_OPTIONS, so that Linux looks like a system that does not name a socket's owner.
const fs = process.getBuiltinModule("node:fs/promises");

const { readFile } = fs;
fs.readFile = (file, ...rest) => readFile(String(file).startsWith("/proc/net/") ? "/no/such/table" : file, ...rest);
