// Vitest runs a setup file again for each test file, and the labs may be registered only once.
import '../../src/labs';
