import { assertEquals } from "@std/assert";
import { compare } from "../../../src/detect/match/compare.ts";
import { profileOf } from "../../../src/detect/match/profile.ts";
import { trim } from "../../../src/detect/cut/trim.ts";
import { effectsOf } from "../../../src/session/effects/effects.ts";
import { step, turn } from "./work.ts";

function same(one, other, prompts = ["Do the usual job", "Do the usual job"]) {
  const [first, second] = [one, other].map((first, at) =>
    profileOf(trim([turn(prompts[at], first, "./notify.sh", "terraform apply tf.plan")]))
  );
  return compare(first, second) !== null;
}
const flag = (key, on) => step("mcp", JSON.stringify({ key, on }), { tool: "mcp__x__update_flag" });

Deno.test("opposite steps stay apart in the same words, and other values do not", () => {
  for (
    const [line, usual, alike, opposite] of [
      ["terraform plan % -out=tf.plan", "", "-var a=b", "-destroy"],
      ["mix ecto.%", "migrate", "migrate --quiet", "rollback"],
      ["migrate -path db -database $URL %", "up", "up 2", "down"],
      ["sudo pacman %", "-S foo", "-Sy bar", "-Rns foo"],
      ["kubectl scale deploy/w --replicas%", "=10", " 3", " 0"],
      ["ansible-playbook %.yml", "setup", "-i hosts setup", "teardown"],
      ["aws s3 sync %", "s3://a ./b", "s3://c ./d", "./b s3://a"],
    ]
  ) {
    const [one, other, third] = [usual, alike, opposite].map((word) => line.replace("%", word));
    assertEquals([same(one, other), same(one, third)], [true, false], line);
  }
  assertEquals(same(flag("a", true), flag("b", true)), true);
  assertEquals(same(flag("a", true), flag("a", false)), false);
});

Deno.test("a plain word is an input when the person supplied it", () => {
  const steps = ["poolctl pool north", "poolctl pool south"];
  assertEquals(same(...steps), false);
  assertEquals(same(...steps, ["Do the job for north", "Do the job for south"]), true);
});

Deno.test("a plan to destroy is destructive", () => {
  const why = (text) => effectsOf(step("shell", text)).destructive;
  assertEquals(why("terraform plan -destroy -out=a"), "plans to destroy infrastructure");
  assertEquals(why("terraform plan -out=a"), null);
});
