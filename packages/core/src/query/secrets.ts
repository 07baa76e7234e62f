/** What answers leave out of texts that are not configuration, and still set variables. */

/** How scripts and documents set a variable. A value that is hidden already ends at its `…`. */
const SETTING = /\b([A-Z][A-Z\d_]*=)(?:"[^"]*"|'[^']*'|…|\S+)/g;
const SECRET_NAME = /(?:KEY|TOKEN|SECRET|PASS(?:WORD|WD|PHRASE)?|PWD|CREDENTIALS?|DSN)(?:_?BASE|_\d+)?=$/;
/** In any letter case and any script's notation. Only names that can mean nothing else, which `key` and `pass` can. */
const CREDENTIAL =
  /((?:token|secret|pass(?:word|wd|phrase)|(?:api|secret|access|private)[-_]?key)(?:=(?![=~>])|\s*(?:=|<-)\s*(?=["'])))("[^"]*"|'[^']*'|…|\S+)/gi;
const PASSWORD_IN_ADDRESS = /(:\/\/[^\s/:@]*:)[^\s/@$]+(?=@)/g;
/** A value that the script works out is code. */
const COMPUTED = /^"?[$`(]|^(?:""|'')$/;

const unlessComputed = (name: string, value: string): string => name + (COMPUTED.test(value) ? value : '…');

/** A script or a commit's subject is shown to be read, so it keeps the values that are no credentials. */
export const withoutCredentials = (line: string): string =>
  line
    .replace(SETTING, (setting, name: string) =>
      SECRET_NAME.test(name) ? unlessComputed(name, setting.slice(name.length)) : setting,
    )
    .replace(CREDENTIAL, (_, name: string, value: string) => unlessComputed(name, value))
    .replace(PASSWORD_IN_ADDRESS, '$1…');

/** A line of a script or a document. */
export const withoutSettings = (line: string): string => withoutCredentials(line).replace(SETTING, '$1…');
