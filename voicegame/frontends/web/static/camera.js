// A photo from the game's own camera.
import { make, word } from "./dom.js";
import { problem } from "./problem.js";
import { ask } from "./sheet.js";

// Gives undefined if none was taken.
export async function snapshot() {
  let stream;
  try {
    stream = await navigator.mediaDevices.getUserMedia({ video: true });
  } catch {
    return problem(word("no_camera"));
  }
  const video = Object.assign(make("video", { autoplay: "", playsinline: "" }), { srcObject: stream, muted: true });
  let taken;
  const snap = () => {
    const canvas = make("canvas", { width: video.videoWidth, height: video.videoHeight });
    canvas.getContext("2d").drawImage(video, 0, 0);
    taken = new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg"));
  };
  const dialog = ask({ above: video, title: word("take_photo"), label: word("snap"), action: snap });
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  stream.getTracks().forEach((track) => track.stop());
  return taken;
}
