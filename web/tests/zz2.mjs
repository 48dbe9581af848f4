import { chromium } from "playwright-core";
const b = await chromium.launch({executablePath:"/usr/bin/chromium", args:["--host-resolver-rules=MAP lan.test 127.0.0.1","--no-proxy-server"]});
const p = await (await b.newContext({viewport:{width:960,height:540}, locale:"en"})).newPage();
const t0=Date.now();
p.on("console", m=>console.log(Date.now()-t0,m.text().slice(0,400))); p.on("pageerror", e=>console.log("ERR",String(e).slice(0,500)));
await p.goto("http://lan.test:8098/?seed=42&name=Ada&trace=1");
for (let i=0;i<2;i++){ await p.waitForTimeout(3000); const f=JSON.parse(await p.evaluate(()=>window.hollowTrace??"{}")); console.log(Date.now()-t0,f.screen,f.page,f.seconds); if(f.screen=="Playing"&&f.seconds>8)break;}
await p.screenshot({path:"/tmp/s1.png"}); await b.close();
