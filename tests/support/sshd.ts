/** A real sshd on a loopback port, with a git remote behind it. @module */
import { provide } from "./real.ts";
import { bareRemote, machine } from "./sync.ts";

export const SSHD = await provide("sshd");
/** As root, sshd wants a system account and folder of its own, so it runs with no rights. */
const OWNER = Deno.uid() === 0 ? { uid: 65534, gid: 65534 } : { uid: Deno.uid(), gid: Deno.gid() };

/** Starts sshd on loopback, with the user `git`, the keys `client` and `stranger`, and a remote. */
export async function startSshd() {
  const box = machine("server");
  const { home } = box;
  await box.exec("cp", ["-R", `${SSHD}/.`, home]);
  await bareRemote(box);
  for (const key of ["host", "client", "stranger"]) {
    await box.exec("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-f", `${home}/${key}`]);
  }
  const probe = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  const { port } = probe.addr;
  probe.close();
  const config = box.write(
    "sshd_config",
    `ListenAddress 127.0.0.1:${port}\nHostKey ${home}/host\nAuthorizedKeysFile ${home}/client.pub\n` +
      "PidFile none\nStrictModes no\nPasswordAuthentication no\nAcceptEnv GIT_PROTOCOL\n",
  );
  const env = {
    LD_LIBRARY_PATH: `${home}/libraries`,
    LD_PRELOAD: `${home}/libraries/libnss_wrapper.so`,
    NSS_WRAPPER_PASSWD: box.write("passwd", `git:x:${OWNER.uid}:${OWNER.gid}::${home}:/bin/sh\n`),
    NSS_WRAPPER_GROUP: box.write("group", `git:x:${OWNER.gid}:\n`),
  };
  await box.exec("chown", ["-R", `${OWNER.uid}:${OWNER.gid}`, home]);
  const child = new Deno.Command(`${home}/usr/sbin/sshd`, {
    args: ["-D", "-E", `${home}/log`, "-f", config],
    cwd: home,
    clearEnv: true,
    env,
    ...Deno.uid() === 0 && OWNER,
  }).spawn();
  for (let tries = 0; tries < 100; tries++) {
    if ((await box.exec("grep", ["-q", "listening", "log"])).code === 0) break;
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  const read = (name: string) => Deno.readTextFileSync(`${home}/${name}`);
  return {
    url: `ssh://git@127.0.0.1:${port}${home}/remote.git`,
    /** Gives a machine a key, and an ssh that reads none of the real home's files. */
    admit(client, key: string) {
      Deno.chmodSync(client.write("key", read(key)), 0o600);
      const known = client.write("known", `[127.0.0.1]:${port} ${read("host.pub")}`);
      const own = client.write(
        "ssh_config",
        `Host server\nHostName 127.0.0.1\nPort ${port}\nHost *\nIdentityFile ${client.home}/key\n` +
          `IdentitiesOnly yes\nUserKnownHostsFile ${known}\nBatchMode yes\n`,
      );
      client.env.GIT_SSH_COMMAND = `ssh -F ${own}`;
    },
    port,
    async stop() {
      child.kill("SIGKILL");
      await child.status;
      Deno.removeSync(home, { recursive: true });
    },
  };
}
