import { assert, assertEquals, assertMatch } from "@std/assert";
import { readEvents } from "../../src/capture/buffer/waiting.ts";
import { removeIfThere } from "../../src/system/files.ts";
import { LONG } from "../support/fuzz.ts";
import { feed } from "../support/hooks.ts";
import { trialOf, WRITERS } from "../support/interrupted.ts";
import { threeReleases } from "../support/ledger.ts";
import { Random } from "../support/random.ts";
import { BINARY, type Sandbox, sandboxTest } from "../support/sandbox.ts";
import { bash, payloads } from "../support/transcript.ts";

/** Runs a command on a copy of the data folder, on a disk with only so many free pages. */
const ON_A_SMALL_DISK = `
  set -e; pages=$1; shift
  mv data before; mkdir data; mount -t tmpfs -o size=16m tmpfs data; cp -a before/. data
  head -c $((pages * 4096)) /dev/zero > data/spare
  cat /dev/zero > data/filler 2>/dev/null || rm data/spare
  status=0; "$@" || status=$?
  rm data/filler; cp -a data after; exit $status`;
const WITH_A_SIZE_LIMIT = 'trap "" XFSZ; ulimit -f "$1"; shift; exec "$@"';

function canMount() {
  const args = ["-rm", "mount", "-t", "tmpfs", "tmpfs", "/tmp"];
  try {
    return new Deno.Command("unshare", { args }).outputSync().success;
  } catch {
    return false;
  }
}

const MOUNTS = canMount();
const DISK = MOUNTS ? "a full tmpfs" : "a file-size limit";

async function runShort(box: Sandbox, room: number, args: string[], stdin?: string) {
  const words = ["sh", `${room}`, BINARY, ...args];
  if (!MOUNTS) return await box.exec("sh", ["-c", WITH_A_SIZE_LIMIT, ...words], { stdin });
  const result = await box.exec("unshare", ["-rm", "sh", "-c", ON_A_SMALL_DISK, ...words], {
    stdin,
  });
  for (const name of ["data", "before"]) removeIfThere(`${box.home}/${name}`);
  Deno.renameSync(`${box.home}/after`, box.root);
  return result;
}

for (const writer of Object.keys(WRITERS)) {
  sandboxTest(`${writer} that meets ${DISK} says so, and loses nothing`, async (box) => {
    const { args, restore, assertRecovers } = await trialOf(box, writer);
    const random = new Random(writer.length);
    let failures = 0;
    for (let room = LONG || !MOUNTS ? 0 : random.below(5); room < 200;) {
      await restore();
      const { code, stdout, stderr } = await runShort(box, room, args);
      const said = `With ${room} pages free: ${stdout}${stderr}`;
      if (code !== 0) {
        assertEquals(code, 1, said);
        assertMatch(said, MOUNTS ? /No space left[^]*free some disk space/ : /too large/, said);
      }
      // A fold that finds room to hold its sessions succeeds, and names the cause.
      const isDone = code === 0 && !/Held: .*(?:No space left|too large)/.test(said);
      await assertRecovers(isDone).catch((cause) => {
        throw new Error(said, { cause });
      });
      if (isDone) return assert(failures > 0);
      failures++;
      room += LONG ? 1 : 6 + room;
    }
    assert(false, "it never had room enough");
  });
}

sandboxTest(`with ${DISK} the hook stays silent, and later events are kept`, async (box) => {
  await threeReleases(box);
  const events = ["make a", "make b".padEnd(3900, " b"), "make c"].map((command) => bash(command));
  const [, first, torn, last] = payloads({ id: "s", events });
  await feed(box, [first]);
  assertEquals(await runShort(box, 0, ["hook"], torn), { code: 0, stdout: "", stderr: "" });
  await feed(box, [last]);
  const kept = readEvents([`${box.root}/sessions/s.jsonl`]).map((event) => event.step.text);
  assertEquals(kept, ["make a", "make c"]);
});

sandboxTest(`with ${DISK} the ledger can be read after git touched its index`, async (box) => {
  await threeReleases(box);
  await box.assertClean();
  const { stdout, stderr } = await runShort(box, 0, ["review", "--json"]);
  assertEquals(JSON.parse(stdout || "[]").length, 1, stderr);
});
