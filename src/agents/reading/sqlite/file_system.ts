/**
 * The file system through which SQLite sees another program's database. It can only read: it
 * writes nothing, takes no lock and makes no `-shm` file, so it cannot disturb that program.
 *
 * @module
 */
import type { Sqlite3Static } from "@sqlite.org/sqlite-wasm";
import { statOf } from "../../../system/files.ts";

export const FILE_SYSTEM = "read-only";
const MOST_PATH_BYTES = 4096;

/** Gives a function that closes the open files. SQLite does not notice: they open again on a read. */
export function installFileSystem({ capi, wasm, vfs }: Sqlite3Static): () => void {
  /** By SQLite's pointer. A database that was closed in good order has no log, which reads as empty. */
  const paths = new Map<number, string>();
  const open = new Map<string, Deno.FsFile | null>();
  const fileAt = (pointer: number): Deno.FsFile | null | undefined => {
    const path = paths.get(pointer)!;
    if (!open.has(path)) open.set(path, statOf(path) && Deno.openSync(path));
    return open.get(path);
  };
  const answer = (pointer: number, value: number) => {
    if (pointer) wasm.poke32(pointer, value);
    return capi.SQLITE_OK;
  };
  const io = new capi.sqlite3_io_methods();
  Object.assign(io, { $iVersion: 1 });
  // Each method is a function of its own, since the library binds a function to one signature.
  const fileMethods = {
    xClose(file: number) {
      paths.delete(file);
      return capi.SQLITE_OK;
    },
    xRead(file: number, target: number, size: number, offset: number) {
      const bytes = wasm.heap8u().subarray(target, target + size);
      fileAt(file)?.seekSync(Number(offset), Deno.SeekMode.Start);
      const length = fileAt(file)?.readSync(bytes) ?? 0;
      bytes.fill(0, length);
      return length < size ? capi.SQLITE_IOERR_SHORT_READ : capi.SQLITE_OK;
    },
    xFileSize(file: number, result: number) {
      wasm.poke64(result, BigInt(fileAt(file)?.statSync().size ?? 0));
      return capi.SQLITE_OK;
    },
    xWrite: () => capi.SQLITE_READONLY,
    xTruncate: () => capi.SQLITE_READONLY,
    xSync: () => capi.SQLITE_OK,
    xLock: () => capi.SQLITE_OK,
    xUnlock: () => capi.SQLITE_OK,
    xCheckReservedLock: (_file: number, result: number) => answer(result, 0),
    xFileControl: () => capi.SQLITE_NOTFOUND,
    xDeviceCharacteristics: () => capi.SQLITE_OK,
  };

  const system = new capi.sqlite3_vfs();
  system.$iVersion = 1;
  system.$szOsFile = new capi.sqlite3_file().structInfo.sizeof;
  system.$mxPathname = MOST_PATH_BYTES;
  const systemMethods = {
    xOpen(_system: number, name: number, file: number, flags: number, granted: number) {
      paths.set(file, wasm.cstrToJs(name)!);
      new capi.sqlite3_file(file).$pMethods = io.pointer;
      return answer(granted, (flags & ~capi.SQLITE_OPEN_READWRITE) | capi.SQLITE_OPEN_READONLY);
    },
    xAccess: (_system: number, name: number, _flags: number, result: number) =>
      answer(result, statOf(wasm.cstrToJs(name)!)?.size ? 1 : 0),
    xFullPathname: (_system: number, name: number, size: number, result: number) =>
      wasm.cstrncpy(result, name, size) < size ? capi.SQLITE_OK : capi.SQLITE_CANTOPEN,
    xDelete: () => capi.SQLITE_READONLY,
  };
  vfs.installVfs({
    io: { struct: io, methods: fileMethods },
    vfs: { struct: system, methods: systemMethods, name: FILE_SYSTEM },
  });
  return () => {
    for (const file of open.values()) file?.close();
    open.clear();
  };
}
