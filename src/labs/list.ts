/** Each lab's name, and its folder. The first is the one that the page opens with. */
const FOLDERS = {
  'temporal-graph': 'graph',
  'social-events': 'social',
  classification: 'classification',
};

/** Of one file from each lab's folder, those of the listed labs, in order and by the labs' names. */
export function listedParts<Part>(files: Record<string, Part>): Record<string, Part> {
  return Object.fromEntries(
    Object.entries(FOLDERS).flatMap(([name, folder]) =>
      Object.entries(files).flatMap(([path, part]) => (path.startsWith(`./${folder}/`) ? [[name, part]] : [])),
    ),
  );
}
