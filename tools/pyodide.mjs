// Run a Python script under Pyodide: node tools/pyodide.mjs FOLDER SCRIPT
// The folder holds npm's `node_modules`, and the wheels to load.
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";

const [folder, script] = process.argv.slice(2);
const { loadPyodide } = createRequire(resolve(folder, "node_modules"))("pyodide");
const pyodide = await loadPyodide();
const wheels = readdirSync(folder).filter((name) => name.endsWith(".whl"));
await pyodide.loadPackage(
  wheels.map((name) => resolve(folder, name)),
  { messageCallback: console.error },
);
pyodide.runPython(readFileSync(script, "utf8"));
