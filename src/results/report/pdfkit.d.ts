declare module '*/pdfkit.standalone.js' {
  export { default } from 'pdfkit';
}
