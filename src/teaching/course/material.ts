// Lessons and assignments are opened, stored and shared alike.
import { readJsonFile } from '../../experiment/json-file';
import { assignmentFrom, withoutKey } from '../assignments/assignment';
import type { Assignment } from '../assignments/schema';
import { lessonFrom } from '../lessons/lesson';
import type { AnyStep, Lesson } from '../lessons/schema';

export type Material = Lesson | Assignment;

export const isAssignment = (material: object): material is Assignment => 'questions' in material;

export const stepsOf = (material: Material): AnyStep[] =>
  isAssignment(material) ? material.questions : material.steps;

export const studentsCopy = (material: Material): Material =>
  isAssignment(material) ? withoutKey(material) : material;

export const materialFrom = (json: unknown): Material =>
  isAssignment(Object(json) as object) ? assignmentFrom(json) : lessonFrom(json);

export const readMaterial = (name: string, blob: Blob): Promise<Material> =>
  readJsonFile(name, blob, 'a lesson or an assignment', materialFrom);
