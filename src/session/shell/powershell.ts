/** Tells PowerShell's commands from those of a POSIX shell. @module */

const CMDLET =
  /^(?:Get|Set|New|Remove|Copy|Move|Rename|Test|Select|Where|ForEach|Sort|Measure|Format|Write|Out|Invoke|Start|Stop|Clear|Add|Push|Pop|Join|Split|Resolve|Compare|Group|Convert(?:To|From)|Compress|Expand|Import|Export)-[a-z]+$/i;
const LOOKING_CMDLET =
  /^(?:(?:Get|Test|Select|Where|Sort|Measure|Write|Join|Split|Resolve|Compare|Group|Convert(?:To|From))-[a-z]+|Format-(?:Table|List|Wide)|Out-(?:String|Null|Host)|(?:Set|Push|Pop)-Location|Start-Sleep)$/i;

/** A path such as `.\out` or `C:\src`, whose backslashes escape nothing. */
export const WINDOWS_PATH = /^(?:\.{1,2}|[A-Za-z]:)\\[\w.]/;

/** Programs such as `add-apt-repository` and `select-editor` have the form, but no capital. */
export function isCmdlet(program: string): boolean {
  return CMDLET.test(program) && /[A-Z]/.test(program);
}

export function cmdletLooks(program: string): boolean {
  return isCmdlet(program) && LOOKING_CMDLET.test(program);
}

/** Whether a call was made in PowerShell, by its tool or by how its command begins. */
export function isPowerShell({ tool, text }: { tool: string; text: string }): boolean {
  const [program] = text.split(/\s/, 1);
  return /^(?:powershell|pwsh)$/i.test(tool) || isCmdlet(program) || WINDOWS_PATH.test(program);
}
