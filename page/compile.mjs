// node compile.mjs PYODIDE FOLDER: replaces each .py below FOLDER with its .pyc. Only Pyodide's own Python can write those.

import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

const [pyodideFolder, folder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(pyodideFolder, 'pyodide.mjs')).href);
const pyodide = await loadPyodide();
pyodide.mountNodeFS('/sources', folder);
pyodide.runPython(`
from pathlib import Path
from py_compile import PycInvalidationMode, compile

for source in list(Path("/sources").rglob("*.py")):
    name = str(source.relative_to("/sources"))
    compile(source, source.with_suffix(".pyc"), name, doraise=True, invalidation_mode=PycInvalidationMode.UNCHECKED_HASH)
    source.unlink()
`);
