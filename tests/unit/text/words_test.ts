import { assertEquals } from "@std/assert";
import { splitWords, stemsOf } from "../../../src/text/words.ts";

const STEMS = [
  ["Releases, released and releasing", "releas"],
  ["the deployment that we deployed", "deploy"],
  ["Open a pull request, like the other PRs", "open pr"],
  ["rename user_id in api.ts", "renam user id api ts"],
  ["copy from S3 to EC2", "copi s3 ec2"],
  ["k8s e2e i18n sha256", "k8s e2e i18n sha256"],
  ["bump 1234 to v2, v1.2.3 or 2.0.0-rc1", "bump"],
  ["revert a3aa0f3 and deadbe1", "revert"],
  ["job 0240bd7a-c750-4610-be14-089e984d6001 took 30s on 2025-01-31", "job took"],
  ["幫我更新版本", "更新 版本"],
  ["更新s3文件", "更新 s3 文件"],
  ["テストを実行してください", "テスト 実行"],
  ["ช่วยอัปเดตเอกสาร", "ช่วย อัปเดต เอกสาร"],
];

Deno.test("stems keep what a text is about, and drop filler words and values", () => {
  for (const [text, stems] of STEMS) assertEquals(stemsOf(text).join(" "), stems, text);
});

Deno.test("splitting keeps every word", () => {
  assertEquals(splitWords("Tag it as v2, 更新版本!"), ["tag", "it", "as", "v2", "更新", "版本"]);
  assertEquals(splitWords(" … "), []);
});
