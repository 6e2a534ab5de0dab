/** Earlier names of the exports of installed_skills.ts. @module */
export { folderFlag, withInstalledSkills as withSurvey } from "./installed_skills.ts";
