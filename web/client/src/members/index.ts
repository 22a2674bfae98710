/** `ostraka/members`: lists of people as they are saved and pasted. It needs no network and no WASM. */

export { isAddress, mailbox } from './address.ts';
export { linksAsCsv, toCsv } from './csv.ts';
export { MAX_MEMBER_FILE, memberText } from './file.ts';
export { checkPerson, type Member, type MemberList, type MemberProblem, readMembers } from './list.ts';
