import {test} from "vitest";
import {openCatalogue,readItems} from "../open-catalogue.ts";
import {openSortedOutput} from "../sorted.ts";
test("x",async()=>{for(const s of ["fsa-captions","fairprice","mwpd"]){const c=await openCatalogue(`/work/shared/data/${s}/train.csv`);const i=await readItems(c);console.log(c.columns,c.notes,i.length,JSON.stringify(i[1]));
const o=await openSortedOutput(c,{output:"/tmp/cat/o.csv"});await o.write(i,i.map(()=>({confidence:.5,status:"review",alternatives:[]})));await o.close()}},60000)
