/** The files in `assignments`, from which scripts/assignments-plugin.ts has taken the answer keys. */
declare module 'virtual:assignments' {
  const assignments: unknown[];
  export default assignments;
}
