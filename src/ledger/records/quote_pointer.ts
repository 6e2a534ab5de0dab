/** How a decision names a quotation: `TURN:START:LENGTH:HASH`. @module */
import type { Span } from "../../memory/rules/quotation.ts";

export interface QuotePointer extends Span {
  turn: string;
}

const POINTER = /^([0-9a-f]{24}):(\d{1,9}):(\d{1,4}):([0-9a-f]{8})$/;

export function writePointer({ turn, start, length, hash }: QuotePointer): string {
  return [turn, start, length, hash].join(":");
}

export function readPointer(text: string): QuotePointer | undefined {
  const [, turn, start, length, hash] = POINTER.exec(text) ?? [];
  return turn ? { turn, start: Number(start), length: Number(length), hash } : undefined;
}
