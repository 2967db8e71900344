declare module 'plotly.js/dist/plotly-basic.min.js' {
  import * as Plotly from 'plotly.js';
  export default Plotly;
}
