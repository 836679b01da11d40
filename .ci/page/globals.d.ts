/// <reference types="tweetnacl" />

interface Window {
  /** Safari before 14.1. */
  webkitAudioContext?: typeof AudioContext;
}
