// Loaded into the product by NODE_OPTIONS. It keeps what each fsync made safe: a file's bytes, or a folder's names.
const fs = process.getBuiltinModule("node:fs");
const path = process.getBuiltinModule("node:path");

const { fsyncSync, openSync } = fs;
const opened = new Map();

fs.openSync = (file, ...rest) => {
  const descriptor = openSync(file, ...rest);
  opened.set(descriptor, file);
  return descriptor;
};

fs.fsync = (descriptor, done) => done(fs.fsyncSync(descriptor));

fs.fsyncSync = (descriptor) => {
  fsyncSync(descriptor);
  const [file, stats] = [opened.get(descriptor), fs.fstatSync(descriptor, { bigint: true })];
  const record = path.join(process.env.SYNCED_FOLDER, `${stats.ino}-${stats.birthtimeNs}`);
  if (stats.isDirectory()) fs.writeFileSync(`${record}.new`, fs.readdirSync(file).join("\n"));
  else fs.copyFileSync(file, `${record}.new`);
  fs.renameSync(`${record}.new`, record);
};
