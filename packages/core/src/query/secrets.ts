/** What answers leave out of texts that are not configuration, and still set variables. */

/** How scripts and documents set a variable. */
const SETTING = /\b([A-Z][A-Z\d_]*=)(?:"[^"]*"|'[^']*'|\S+)/g;
const SECRET_NAME = /(?:KEY|TOKEN|SECRET|PASS(?:WORD|WD|PHRASE)?|PWD|CREDENTIALS?|DSN)(?:_?BASE|_\d+)?=$/;
const ADDRESS_WITH_PASSWORD = /:\/\/[^\s/:@]*:[^\s/@$]+@/;
/** A value that the script works out is code. */
const COMPUTED = /^"?[$`(]|^(?:""|'')$/;

/** A line of a script or a document. */
export const withoutSettings = (line: string): string => line.replace(SETTING, '$1…');

/** A script or a commit's subject is shown to be read, so it keeps the values that are no credentials. */
export const withoutCredentials = (line: string): string =>
  line.replace(SETTING, (setting, name: string) => {
    const value = setting.slice(name.length);
    return (SECRET_NAME.test(name) && !COMPUTED.test(value)) || ADDRESS_WITH_PASSWORD.test(value)
      ? `${name}…`
      : setting;
  });
