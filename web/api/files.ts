import type { InputOf, OperationName } from "../../src/operations/catalogue.ts";
import { post } from "./client.ts";

/** A chosen file as an operation takes it. */
export function upload(file: File): Promise<{ name: string; base64: string }> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, base64: String(reader.result).split(";base64,")[1] ?? "" });
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

/** Calls an operation that gives a file, and hands that to the browser to save. */
export async function download<Name extends OperationName>(name: Name, input: InputOf<Name>): Promise<void> {
  const response = await post(name, input);
  const link = document.createElement("a");
  link.download = decodeURIComponent(response.headers.get("Content-Disposition")?.split("UTF-8''")[1] ?? "");
  link.href = URL.createObjectURL(await response.blob());
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
