// The entry of a child process: creating a database peaks near 840 MB, which a long-lived process would keep.
import { PGlite } from "@electric-sql/pglite";

const database = await PGlite.create(process.argv[2]);
await database.close();
