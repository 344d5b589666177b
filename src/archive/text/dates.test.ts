import { expect, test } from "vitest";
import { dateRange, daysOf } from "./dates.ts";

test.each([
  ["1941", 19410101, 19411231],
  ["1941-10", 19411001, 19411031],
  ["1941-10-05", 19411005, 19411005],
  ["1941-10-05T23:30:00-05:00", 19411005, 19411005],
  ["1941:10:05 12:00:00", 19411005, 19411005],
  ["19411005", 19411005, 19411005],
  ["1941-00-00", 19410101, 19411231],
  ["25/10/1941", 19411025, 19411025],
  ["10/25/1941", 19411025, 19411025],
  ["03/04/1941", 19410101, 19411231],
  ["10/1941", 19411001, 19411031],
  ["October 1941", 19411001, 19411031],
  ["5 de octubre de 1941", 19411005, 19411005],
  ["1941 Sept. 5", 19410905, 19410905],
  ["ca. 1941", 19410101, 19411231],
  ["1940-1942", 19400101, 19421231],
  ["1930s", 19300101, 19391231],
])("the date %s spans %i to %i", (written, first, last) => {
  expect(daysOf(written)).toEqual([first, last]);
});

test.each(["", "unknown", "0000:00:00 00:00:00"])("%j is no date", (written) => {
  expect(daysOf(written)).toBeUndefined();
});

test("a range runs from the first day of its start to the last of its end", () => {
  expect(dateRange("1941", "1942-02")).toEqual([19410101, 19420231]);
});

test("a range that is malformed or backwards says so", () => {
  expect(() => dateRange("1941-13", undefined)).toThrow('"1941-13" is not a date');
  expect(() => dateRange("1942", "1941")).toThrow("backwards");
});
