// The smallest build, which reads JPEG alone and loads nothing more.
declare module 'exifr/dist/mini.esm.mjs' {
  export { orientation } from 'exifr';
}
