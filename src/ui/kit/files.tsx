import { type ComponentProps, type ReactNode, useEffect, useRef, useState } from "react";
import { Button } from "./Button";

interface FileButtonProps extends Omit<ComponentProps<typeof Button>, "onPress"> {
  accept?: string;
  multiple?: boolean;
  onFiles(files: File[]): void;
}

export function FileButton({ accept, multiple, onFiles, ...button }: FileButtonProps): ReactNode {
  const picker = useRef<HTMLInputElement>(null);
  const picked = (input: HTMLInputElement): void => {
    const files = [...(input.files ?? [])];
    // Or the same file could not be picked twice.
    input.value = "";
    if (files.length > 0) onFiles(files);
  };
  return (
    <>
      <Button {...button} onPress={() => picker.current?.click()} />
      <input
        ref={picker}
        hidden
        type="file"
        accept={accept}
        multiple={multiple}
        onChange={(event) => picked(event.target)}
      />
    </>
  );
}

const DOWNLOAD_START_MS = 60_000;

/** Hands a file to the browser's downloads. */
export function saveFile(name: string, content: Blob): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(content);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_START_MS);
}

/** An address for an `img`, let go when the picture changes or leaves the page. */
export function useBlobUrl(blob: Blob | undefined): string | undefined {
  const [address, setAddress] = useState<string>();
  useEffect(() => {
    const made = blob && URL.createObjectURL(blob);
    setAddress(made);
    return () => URL.revokeObjectURL(made ?? "");
  }, [blob]);
  return address;
}
