// Passes one slider's frames to the scene, which may not have started yet.
export default function ({ data }) {
  (window.fitscopeInbox ??= []).push(data);
  dispatchEvent(new Event("fitscope-frames"));
}
